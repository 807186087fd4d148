<?xml version="1.0" encoding="UTF-8"?>
<creature id="moss-golem" level="5">
  <name>Moss Golem</name>
  <health>250</health>
  <habitat biome="coast"/>
  <behaviour temper="wary">
    <sight>40</sight>
    <flee below="0.4"/>
  </behaviour>
  <attacks>
    <attack name="bite" damage="22"/>
    <attack name="charge" damage="19"/>
    <attack name="slam" damage="23"/>
  </attacks>
  <loot>
    <drop item="bone" chance="0.5"/>
    <drop item="salt" chance="0.1"/>
  </loot>
</creature>
