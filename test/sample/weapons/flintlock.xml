<?xml version="1.0" encoding="UTF-8"?>
<weapon id="flintlock" tier="2">
  <name>Flintlock</name>
  <category>ranged</category>
  <stats>
    <damage min="5" max="13"/>
    <weight>5.2</weight>
    <durability>110</durability>
  </stats>
  <ranged>
    <range>30</range>
    <ammo type="shot" capacity="24"/>
    <reload>3.0</reload>
  </ranged>
  <price currency="silver">30</price>
</weapon>
