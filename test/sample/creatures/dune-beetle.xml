<?xml version="1.0" encoding="UTF-8"?>
<creature id="dune-beetle" level="7">
  <name>Dune Beetle</name>
  <health>340</health>
  <habitat biome="caves"/>
  <behaviour temper="shy">
    <sight>25</sight>
    <flee below="0.1"/>
  </behaviour>
  <attacks>
    <attack name="slam" damage="19"/>
    <attack name="charge" damage="14"/>
    <attack name="claw" damage="18"/>
  </attacks>
  <loot>
    <drop item="pearl" chance="0.4"/>
    <drop item="bone" chance="0.6"/>
  </loot>
</creature>
