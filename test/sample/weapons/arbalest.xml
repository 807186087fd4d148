<?xml version="1.0" encoding="UTF-8"?>
<weapon id="arbalest" tier="4">
  <name>Arbalest</name>
  <category>ranged</category>
  <stats>
    <damage min="9" max="15"/>
    <weight>1.0</weight>
  </stats>
  <ranged>
    <range>25</range>
    <ammo type="shot" capacity="6"/>
    <reload>2.9</reload>
  </ranged>
  <effects>
    <effect type="slow" chance="0.2"/>
    <effect type="burn" chance="0.1"/>
  </effects>
  <price currency="silver">145</price>
</weapon>
