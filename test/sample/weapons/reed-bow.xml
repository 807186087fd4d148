<?xml version="1.0" encoding="UTF-8"?>
<weapon id="reed-bow" tier="1">
  <name>Reed Bow</name>
  <category>rnaged</category>
  <stats>
    <damage min="12" max="16"/>
    <weight>3.2</weight>
    <durability>100</durability>
  </stats>
  <ranged>
    <range>80</range>
    <ammo type="arrow" capacity="12"/>
    <reload>0.9</reload>
  </ranged>
  <price currency="silver">175</price>
</weapon>
