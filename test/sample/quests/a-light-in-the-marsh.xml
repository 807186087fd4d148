<?xml version="1.0" encoding="UTF-8"?>
<quest id="a-light-in-the-marsh">
  <title>A Light in the Marsh</title>
  <giver npc="smith"/>
  <steps>
    <step id="1">
      <goal>Drive the marsh hag from the harbour.</goal>
      <target creature="marsh-hag" place="harbour"/>
    </step>
    <step id="2">
      <goal>Drive the marsh hag from the mine.</goal>
      <target creature="marsh-hag" place="mine"/>
    </step>
  </steps>
  <reward>
    <experience>650</experience>
    <silver>280</silver>
    <item ref="boat-hook"/>
  </reward>
</quest>
