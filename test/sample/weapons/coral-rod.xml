<?xml version="1.0" encoding="UTF-8"?>
<weapon id="coral-rod" tier="1">
  <name>Coral Rod</name>
  <category>magic</category>
  <stats>
    <damage min="2" max="11"/>
    <weight>4.0</weight>
    <durability>40</durability>
  </stats>
  <spell school="fire">
    <mana>45</mana>
    <cooldown>7</cooldown>
    <charges>7</charges>
  </spell>
  <price currency="silver">335</price>
</weapon>
