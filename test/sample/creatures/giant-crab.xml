<?xml version="1.0" encoding="UTF-8"?>
<creature id="giant-crab" level="11">
  <name>Giant Crab</name>
  <health>370</health>
  <habitat biome="hills"/>
  <behaviour temper="shy">
    <sight>10</sight>
    <flee below="0.3"/>
  </behaviour>
  <attacks>
    <attack name="charge" damage="7"/>
  </attacks>
  <loot>
    <drop item="hide" chanse="0.7"/>
    <drop item="pearl" chance="0.2"/>
  </loot>
</creature>
