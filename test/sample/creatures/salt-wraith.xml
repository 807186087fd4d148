<?xml version="1.0" encoding="UTF-8"?>
<creature id="salt-wraith" level="1">
  <name>Salt Wraith</name>
  <health>320</health>
  <habitat biome="coast"/>
  <behaviour temper="wary">
    <sight>20</sight>
    <flee below="0.1"/>
  </behaviour>
  <attacks>
    <attack name="claw" damage="11"/>
    <attack name="charge" damage="24"/>
    <attack name="slam" damage="18"/>
  </attacks>
  <loot>
    <drop item="pearl" chance="0.8"/>
    <drop item="salt" chance="0.8"/>
  </loot>
</creature>
