<?xml version="1.0" encoding="UTF-8"?>
<creature id="frost-boar" level="3">
  <name>Frost Boar</name>
  <health>260</health>
  <habitat biome="hills"/>
  <behaviour temper="hostile">
    <sight>15</sight>
  </behaviour>
  <attacks>
    <attack name="charge" damage="7"/>
    <attack name="bite" damage="7"/>
    <attack name="claw" damage="10"/>
  </attacks>
  <loot>
    <drop item="salt" chance="0.5"/>
    <drop item="hide" chance="0.6"/>
  </loot>
</creature>
