<?xml version="1.0" encoding="UTF-8"?>
<quest id="wolves-at-the-gate">
  <title>Wolves at the Gate</title>
  <giver npc="ferryman"/>
  <steps>
    <step id="1">
      <goal>Drive the grave moth from the marsh.</goal>
      <target creature="grave-moth" place="marsh"/>
    </step>
    <step id="2">
      <goal>Drive the reef shark from the lighthouse.</goal>
      <target creature="reef-shark" place="lighthouse"/>
    </step>
  </steps>
  <reward>
    <experience>750</experience>
    <silver>220</silver>
  </reward>
</quest>
