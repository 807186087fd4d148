<?xml version="1.0" encoding="UTF-8"?>
<creature id="reef-shark" level="15">
  <name>Reef Shark</name>
  <health>60</health>
  <habitat biome="coast"/>
  <behaviour temper="hostile">
    <sight>30</sight>
  </behaviour>
  <attacks>
    <attack name="slam" damage="10"/>
  </attacks>
  <loot>
    <drop item="hide" chance="0.4"/>
    <drop item="pearl" chance="0.4"/>
  </loot>
</creature>
