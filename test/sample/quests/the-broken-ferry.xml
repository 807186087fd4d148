<?xml version="1.0" encoding="UTF-8"?>
<quest id="the-broken-ferry">
  <title>The Broken Ferry</title>
  <giver npc="keeper"/>
  <steps>
    <step id="1">
      <goal>Drive the fen adder from the lighthouse.</goal>
      <target creature="fen-adder" place="lighthouse"/>
    </step>
    <step id="2">
      <goal>Drive the river otter from the mine.</goal>
      <target creature="river-otter" place="mine"/>
    </step>
  </steps>
  <reward>
    <experience>500</experience>
    <silver>110</silver>
  </reward>
</quest>
