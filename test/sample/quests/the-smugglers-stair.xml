<?xml version="1.0" encoding="UTF-8"?>
<quest id="the-smugglers-stair">
  <title>The Smugglers Stair</title>
  <giver npc="ferryman"/>
  <requires quest="the-old-mine"/>
  <steps>
    <step id="1">
      <goal>Drive the grave moth from the mine.</goal>
      <target creature="grave-moth" place="mine"/>
    </step>
    <step id="2">
      <goal>Drive the bog troll from the lighthouse.</goal>
      <target creature="bog-troll" place="lighthouse"/>
    </step>
    <step id="3">
      <goal>Drive the grave moth from the mine.</goal>
      <target creature="grave-moth" place="mine"/>
    </step>
  </steps>
  <reward>
    <experience>850</experience>
    <silver>60</silver>
    <item ref="trident"/>
  </reward>
</quest>
