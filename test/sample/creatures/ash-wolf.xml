<?xml version="1.0" encoding="UTF-8"?>
<creature id="ash-wolf" level="9">
  <name>Ash Wolf</name>
  <health>270</health>
  <habitat biome="marsh"/>
  <behaviour temper="hostile">
    <sight>30</sight>
  </behaviour>
  <attacks>
    <attack name="slam" damage="4"/>
    <attack name="charge" damage="10"/>
    <attack name="claw" damage="3"/>
  </attacks>
  <loot>
    <drop item="bone" chance="0.2"/>
    <drop item="salt" chance="0.5"/>
  </loot>
</creature>
