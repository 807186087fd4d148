<?xml version="1.0" encoding="UTF-8"?>
<weapon id="harpoon-gun" tier="2">
  <name>Harpoon Gun</name>
  <category>ranged</category>
  <stats>
    <damage min="9" max="16"/>
    <weight>1.8</weight>
  </stats>
  <ranged>
    <range>50</range>
    <ammo type="shot" capacity="6"/>
    <reload>3.8</reload>
  </ranged>
  <price currency="silver">430</price>
</weapon>
