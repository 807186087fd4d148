<?xml version="1.0" encoding="UTF-8"?>
<quest id="bells-at-low-tide">
  <title>Bells at Low Tide</title>
  <giver npc="ferryman"/>
  <requires quest="a-light-in-the-marsh"/>
  <steps>
    <step id="1">
      <goal>Drive the lantern eel from the mine.</goal>
      <target creature="lantern-eel" place="mine"/>
    </step>
    <step id="2">
      <goal>Drive the moss golem from the harbour.</goal>
      <target creature="moss-golem" place="harbour"/>
    </step>
  </steps>
  <reward>
    <experience>650</experience>
    <silver>140</silver>
  </reward>
</quest>
