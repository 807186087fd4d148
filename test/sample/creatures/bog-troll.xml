<?xml version="1.0" encoding="UTF-8"?>
<creature id="bog-troll" level="1">
  <name>Bog Troll</name>
  <habitat biome="coast"/>
  <behaviour temper="wary">
    <sight>10</sight>
    <flee below="0.2"/>
  </behaviour>
  <attacks>
    <attack name="charge" damage="5"/>
  </attacks>
  <loot>
    <drop item="salt" chance="0.6"/>
    <drop item="hide" chance="0.9"/>
  </loot>
</creature>
