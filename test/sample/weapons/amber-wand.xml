<?xml version="1.0" encoding="UTF-8"?>
<weapon id="amber-wand" tier="2">
  <name>Amber Wand</name>
  <category>magic</category>
  <stats>
    <damage min="10" max="12"/>
    <weight>6.0</weight>
    <durability>180</durability>
  </stats>
  <spell school="fire">
    <mana>10</mana>
    <cooldown>4</cooldown>
    <charges>4</charges>
  </spell>
  <effects>
    <effect type="slow" chance="0.1"/>
  </effects>
  <price currency="silver">370</price>
</weapon>
