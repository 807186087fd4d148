<?xml version="1.0" encoding="UTF-8"?>
<weapon id="hand-crossbow" tier="3">
  <name>Hand Crossbow</name>
  <category>ranged</category>
  <stats>
    <damage min="2" max="11"/>
    <weight>2.1</weight>
    <durability>100</durability>
  </stats>
  <ranged>
    <range>70</range>
    <ammo type="shot" capacity="18"/>
    <reload>3.6</reload>
  </ranged>
  <effects>
    <effect type="burn" chance="0.2"/>
    <effect type="bleed" chance="0.1"/>
  </effects>
  <price currency="silver">160</price>
</weapon>
