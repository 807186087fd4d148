<?xml version="1.0" encoding="UTF-8"?>
<weapon id="storm-orb" tier="2">
  <name>Storm Orb</name>
  <category>magic</category>
  <stats>
    <damage min="9" max="12"/>
    <weight>3.0</weight>
    <durability>190</durability>
  </stats>
  <spell school="fire">
    <mana>25</mana>
    <cooldown>4</cooldown>
    <charges>8</charges>
  </spell>
  <price currency="silver">290</price>
</weapon>
