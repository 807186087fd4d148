<?xml version="1.0" encoding="UTF-8"?>
<quest id="the-last-beacon">
  <title>The Last Beacon</title>
  <giver npc="keeper"/>
  <requires quest="the-drowned-map"/>
  <steps>
    <step id="1">
      <goal>Drive the stone crow from the lighthouse.</goal>
      <target creature="stone-crow" place="lighthouse"/>
    </step>
    <step id="2">
      <goal>Drive the wild goat from the marsh.</goal>
      <target creature="wild-gaot" place="marsh"/>
    </step>
  </steps>
  <reward>
    <experience>550</experience>
    <silver>160</silver>
  </reward>
</quest>
