<?xml version="1.0" encoding="UTF-8"?>
<creature id="marsh-hag" level="5">
  <name>Marsh Hag</name>
  <health>200</health>
  <habitat biome="marsh"/>
  <behaviour temper="shy">
    <sight>40</sight>
    <flee below="0.4"/>
  </behaviour>
  <attacks>
    <attack name="claw" damage="23"/>
    <attack name="charge" damage="20"/>
    <attack name="bite" damage="24"/>
  </attacks>
  <loot>
    <drop item="bone" chance="0.1"/>
    <drop item="hide" chance="0.1"/>
  </loot>
</creature>
