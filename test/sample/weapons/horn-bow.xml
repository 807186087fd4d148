<?xml version="1.0" encoding="UTF-8"?>
<weapon id="horn-bow" tier="1">
  <name>Horn Bow</name>
  <category>ranged</category>
  <stats>
    <damage min="7" max="10"/>
    <weight>2.9</weight>
    <durability>100</durability>
  </stats>
  <ranged>
    <range>50</range>
    <ammo type="arrow" capacity="12"/>
    <reload>3.5</reload>
  </ranged>
  <price currency="silver">420</price>
</weapon>
