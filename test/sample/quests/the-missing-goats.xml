<?xml version="1.0" encoding="UTF-8"?>
<quest id="the-missing-goats">
  <title>The Missing Goats</title>
  <giver npc="herbalist"/>
  <steps>
    <step id="1">
      <goal>Drive the dune beetle from the marsh.</goal>
      <target creature="dune-beetle" place="marsh"/>
    </step>
    <step id="2">
      <goal>Drive the giant crab from the harbour.</goal>
      <target creature="giant-crab" place="harbour"/>
    </step>
    <step id="3">
      <goal>Drive the fen adder from the mine.</goal>
      <target creature="fen-adder" place="mine"/>
    </step>
  </steps>
  <reward>
    <experience>150</experience>
    <silver>190</silver>
    <item ref="iron-sword"/>
  </reward>
</quest>
