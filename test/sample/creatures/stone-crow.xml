<?xml version="1.0" encoding="UTF-8"?>
<creature id="stone-crow" level="7">
  <name>Stone Crow</name>
  <health>150</health>
  <habitat biome="coast"/>
  <behaviour temper="hostile">
    <sight>10</sight>
    <flee below="0.2"/>
  </behaviour>
  <attacks>
    <attack name="charge" damage="21"/>
    <attack name="claw" damage="22"/>
    <attack name="bite" damage="18"/>
  </attacks>
  <loot>
    <drop item="pearl" chance="0.6"/>
    <drop item="hide" chance="0.4"/>
  </loot>
</creature>
