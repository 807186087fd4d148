<?xml version="1.0" encoding="UTF-8"?>
<creature id="river-otter" level="8">
  <name>River Otter</name>
  <health>310</health>
  <habitat biome="caves"/>
  <behaviour temper="wary">
    <sight>10</sight>
    <flee below="0.4"/>
  </behaviour>
  <attacks>
    <attack name="charge" damage="4"/>
    <attack name="bite" damage="21"/>
    <attack name="slam" damage="6"/>
  </attacks>
  <loot>
    <drop item="pearl" chance="0.5"/>
    <drop item="amber" chance="0.3"/>
  </loot>
</creature>
