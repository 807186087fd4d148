<?xml version="1.0" encoding="UTF-8"?>
<quest id="letters-for-the-keeper">
  <title>Letters for the Keeper</title>
  <giver npc="ferryman"/>
  <steps>
    <step id="1">
      <goal>Drive the river otter from the mine.</goal>
      <target creature="river-otter" place="mine"/>
    </step>
    <step id="2">
      <goal>Drive the frost boar from the mine.</goal>
      <target creature="frost-boar" place="mine"/>
    </step>
    <step id="3">
      <goal>Drive the river otter from the harbour.</goal>
      <target creature="river-otter" place="harbour"/>
    </step>
  </steps>
  <reward>
    <experience>650</experience>
    <silver>270</silver>
  </reward>
</quest>
