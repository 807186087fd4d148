<?xml version="1.0" encoding="UTF-8"?>
<creature id="cliff-harpy" level="10">
  <name>Cliff Harpy</name>
  <health>350</health>
  <habitat biome="marsh"/>
  <behaviour temper="wary">
    <sight>25</sight>
  </behaviour>
  <attacks>
    <attack name="claw" damage="2"/>
    <attack name="slam" damage="10"/>
    <attack name="charge" damage="3"/>
  </attacks>
  <loot>
    <drop item="hide" chance="0.9"/>
    <drop item="amber" chance="0.9"/>
  </loot>
</creature>
