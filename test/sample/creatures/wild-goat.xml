<?xml version="1.0" encoding="UTF-8"?>
<creature id="wild-goat" level="16">
  <name>Wild Goat</name>
  <health>330</health>
  <habitat biome="caves"/>
  <behaviour temper="shy">
    <sight>15</sight>
    <flee below="0.1"/>
  </behaviour>
  <attacks>
    <attack name="slam" damage="11"/>
    <attack name="claw" damage="25"/>
  </attacks>
  <loot>
    <drop item="bone" chance="0.6"/>
    <drop item="salt" chance="0.7"/>
  </loot>
</creature>
