<?xml version="1.0" encoding="UTF-8"?>
<weapon id="shortbow" tier="3">
  <name>Shortbow</name>
  <category>ranged</category>
  <stats>
    <damage min="5" max="10"/>
    <weight>5.3</weight>
  </stats>
  <ranged>
    <range>60</range>
    <ammo type="arrow" capacity="18"/>
    <reload>2.4</reload>
  </ranged>
  <price currency="silver">360</price>
</weapon>
