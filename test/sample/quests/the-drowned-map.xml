<?xml version="1.0" encoding="UTF-8"?>
<quest id="the-drowned-map">
  <title>The Drowned Map</title>
  <giver npc="smith"/>
  <steps>
    <step id="1">
      <goal>Drive the reef shark from the marsh.</goal>
      <target creature="reef-shark" place="marsh"/>
    </step>
    <step id="2">
      <goal>Drive the lantern eel from the lighthouse.</goal>
      <target creature="lantern-eel" place="lighthouse"/>
    </step>
    <step id="3">
      <goal>Drive the wild goat from the lighthouse.</goal>
      <target creature="wild-goat" place="lighthouse"/>
    </step>
  </steps>
  <reward>
    <experience>300</experience>
    <silver>50</silver>
    <item ref="cleaver"/>
  </reward>
</quest>
