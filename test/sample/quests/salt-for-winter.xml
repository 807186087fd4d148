<?xml version="1.0" encoding="UTF-8"?>
<quest id="salt-for-winter">
  <title>Salt for Winter</title>
  <giver npc="ferryman"/>
  <requires quest="letters-for-the-keeper"/>
  <steps>
    <step id="1">
      <goal>Drive the bog troll from the lighthouse.</goal>
      <target creature="bog-troll" place="lighthouse"/>
    </step>
    <step id="2">
      <goal>Drive the salt wraith from the marsh.</goal>
      <target creature="salt-wraith" place="marsh"/>
    </step>
  </steps>
  <reward>
    <experience>500</experience>
    <silver>220</silver>
    <item ref="sickle"/>
  </reward>
</quest>
