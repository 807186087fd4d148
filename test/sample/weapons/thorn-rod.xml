<?xml version="1.0" encoding="UTF-8"?>
<weapon id="thorn-rod" tier="4">
  <name>Thorn Rod</name>
  <category>magic</category>
  <stats>
    <damage min="10" max="17"/>
    <weight>3.1</weight>
    <durability>100</durability>
  </stats>
  <spell school="water">
    <mana>35</mana>
    <cooldown>3</cooldown>
    <charges>8</charges>
  </spell>
  <price currency="silver">245</price>
</weapon>
