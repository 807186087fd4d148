<?xml version="1.0" encoding="UTF-8"?>
<quest id="crabs-in-the-cellar">
  <title>Crabs in the Cellar</title>
  <giver npc="keeper"/>
  <steps>
    <step id="1">
      <goal>Drive the river otter from the mine.</goal>
      <target creature="river-otter" place="mine"/>
    </step>
    <step id="2">
      <goal>Drive the bog troll from the mine.</goal>
      <target creature="bog-troll" place="mine"/>
    </step>
    <step id="3">
      <goal>Drive the cliff harpy from the harbour.</goal>
      <target creature="cliff-harpy" place="harbour"/>
    </step>
  </steps>
  <reward>
    <experience>500</experience>
    <silver>280</silver>
    <item ref="bronze-dagger"/>
  </reward>
</quest>
