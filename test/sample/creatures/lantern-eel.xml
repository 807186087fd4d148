<?xml version="1.0" encoding="UTF-8"?>
<creature id="lantern-eel" level="1">
  <name>Lantern Eel</name>
  <health>210</health>
  <habitat biome="hills"/>
  <behaviour temper="hostile">
    <sight>15</sight>
  </behaviour>
  <attacks>
    <attack name="claw" damage="23"/>
  </attacks>
  <loot>
    <drop item="amber" chance="0.6"/>
    <drop item="salt" chance="0.8"/>
  </loot>
</creature>
