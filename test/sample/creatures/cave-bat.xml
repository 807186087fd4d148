<?xml version="1.0" encoding="UTF-8"?>
<creature id="cave-bat" level="14">
  <name>Cave Bat</name>
  <health>190</health>
  <habitat biome="marsh"/>
  <behaviour temper="shy">
    <sight>30</sight>
    <flee below="0.2"/>
  </behaviour>
  <attacks>
    <attack name="claw" damage="10"/>
  </attacks>
  <loot>
    <drop item="hide" chance="0.4"/>
    <drop item="bone" chance="0.5"/>
  </loot>
</creature>
