<?xml version="1.0" encoding="UTF-8"?>
<weapon id="willow-wand" tier="3">
  <name>Willow Wand</name>
  <category>magic</category>
  <stats>
    <damage min="6" max="8"/>
    <weight>5.4</weight>
    <durability>90</durability>
  </stats>
  <spell school="water">
    <mana>20</mana>
    <cooldown>8</cooldown>
    <charges>9</charges>
  </spell>
  <price currency="silver">445</price>
</weapon>
