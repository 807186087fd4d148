<?xml version="1.0" encoding="UTF-8"?>
<creature id="grave-moth" level="16">
  <name>Grave Moth</name>
  <health>190</health>
  <habitat biome="marsh"/>
  <behaviour temper="shy">
    <sight>30</sight>
    <flee below="0.1"/>
  </behaviour>
  <attacks>
    <attack name="charge" damage="4"/>
  </attacks>
  <loot>
    <drop item="bone" chance="0.1"/>
    <drop item="salt" chance="0.7"/>
  </loot>
</creature>
