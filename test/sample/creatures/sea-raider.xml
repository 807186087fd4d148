<?xml version="1.0" encoding="UTF-8"?>
<creature id="sea-raider" level="4">
  <name>Sea Raider</name>
  <health>370</health>
  <habitat biome="marsh"/>
  <behaviour temper="wary">
    <sight>10</sight>
  </behaviour>
  <attacks>
    <attack name="bite" damage="16"/>
    <attack name="claw" damage="4"/>
  </attacks>
  <loot>
    <drop item="amber" chance="0.5"/>
    <drop item="salt" chance="0.7"/>
  </loot>
</creature>
