<?xml version="1.0" encoding="UTF-8"?>
<creature id="fen-adder" level="7">
  <name>Fen Adder</name>
  <health>100</health>
  <habitat biome="caves"/>
  <behaviour temper="wary">
    <sight>10</sight>
    <flee below="0.2"/>
  </behaviour>
  <attacks>
    <attack name="bite" damage="22"/>
  </attacks>
  <loot>
    <drop item="pearl" chance="0.3"/>
    <drop item="salt" chance="0.1"/>
  </loot>
</creature>
