<?xml version="1.0" encoding="UTF-8"?>
<weapon id="longbow" tier="1">
  <name>Longbow</name>
  <category>ranged</category>
  <stats>
    <damage min="4" max="8"/>
    <weight>4.2</weight>
    <durability>180</durability>
  </stats>
  <ranged>
    <range>75</range>
    <ammo type="arrow" capacity="12"/>
    <reload>3.8</reload>
  </ranged>
  <effects>
    <effect type="stun" chance="0.2"/>
    <effect type="burn" chance="0.1"/>
  </effects>
  <price currency="silver">20</price>
</weapon>
