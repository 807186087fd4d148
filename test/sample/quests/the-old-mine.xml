<?xml version="1.0" encoding="UTF-8"?>
<quest id="the-old-mine">
  <title>The Old Mine</title>
  <giver npc="ferryman"/>
  <steps>
    <step id="1">
      <goal>Drive the grave moth from the marsh.</goal>
      <target creature="grave-moth" place="marsh"/>
    </step>
    <step id="2">
      <goal>Drive the ash wolf from the lighthouse.</goal>
      <target creature="ash-wolf" place="lighthouse"/>
    </step>
    <step id="3">
      <goal>Drive the reef shark from the lighthouse.</goal>
      <target creature="reef-shark" place="lighthouse"/>
    </step>
  </steps>
  <reward>
    <experience>850</experience>
  </reward>
  <silver>250</silver>
</quest>
