<?xml version="1.0" encoding="UTF-8"?>
<weapon id="composite-bow" tier="3">
  <name>Composite Bow</name>
  <category>ranged</category>
  <stats>
    <damage min="10" max="14"/>
    <weight>2.7</weight>
    <durability>110</durability>
  </stats>
  <ranged>
    <range>55</range>
    <ammo type="arrow" capacity="18"/>
    <reload>2.2</reload>
  </ranged>
  <price currency="silver">405</price>
</weapon>
