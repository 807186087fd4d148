<?xml version="1.0" encoding="UTF-8"?>
<weapon id="bone-sceptre" tier="3">
  <name>Bone Sceptre</name>
  <category>magic</category>
  <stats>
    <damage min="2" max="11"/>
    <weight>5.5</weight>
    <durability>70</durability>
  </stats>
  <spell school="wood">
    <mana>10</mana>
    <cooldown>5</cooldown>
    <charges>4</charges>
  </spell>
  <price currency="silver">190</price>
</weapon>
