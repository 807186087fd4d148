<?xml version="1.0" encoding="UTF-8"?>
<weapon id="blowpipe" tier="3">
  <name>Blowpipe</name>
  <category>ranged</category>
  <stats>
    <damage min="10" max="14"/>
    <weight>4.9</weight>
    <durability>40</durability>
  </stats>
  <ranged>
    <range>75</range>
    <ammo type="shot" capacity="18"/>
    <reload>1.3</reload>
  </ranged>
  <price currency="silver">180</price>
</weapon>
