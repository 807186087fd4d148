<?xml version="1.0" encoding="UTF-8"?>
<weapon id="sling" tier="2">
  <name>Sling</name>
  <category>ranged</category>
  <stats>
    <damage min="8" max="10"/>
    <weight>5.2</weight>
    <durability>150</durability>
  </stats>
  <ranged>
    <range>50</range>
    <ammo type="shot" capacity="24"/>
    <reload>4.0</reload>
  </ranged>
  <price currency="silver">95</price>
</weapon>
