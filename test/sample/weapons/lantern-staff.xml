<?xml version="1.0" encoding="UTF-8"?>
<weapon id="lantern-staff" tier="3">
  <name>Lantern Staff</name>
  <category>magic</category>
  <stats>
    <damage min="5" max="8"/>
    <weight>5.4</weight>
    <durability>80</durability>
  </stats>
  <spell school="wood">
    <mana>35</mana>
    <cooldown>4</cooldown>
    <charges>5</charges>
  </spell>
  <price currency="silver">100</price>
</weapon>
