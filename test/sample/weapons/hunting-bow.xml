<?xml version="1.0" encoding="UTF-8"?>
<weapon id="hunting-bow" tier="1">
  <name>Hunting Bow</name>
  <category>ranged</category>
  <stats>
    <damage min="7" max="15"/>
    <weight>3.4</weight>
    <durability>160</durability>
  </stats>
  <ranged>
    <range>70</range>
    <ammo type="arrow" capacity="6"/>
    <reload>1.8</reload>
  </ranged>
  <price currency="silver">120</price>
</weapon>
