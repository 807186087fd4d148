<?xml version="1.0" encoding="UTF-8"?>
<weapon id="ash-club" tier="2">
  <name>Ash Club</name>
  <category>melee</category>
  <stats>
    <damage min="7" max="15"/>
    <weight>4.6</weight>
    <durability>50</durability>
  </stats>
  <melee>
    <reach>0.8</reach>
    <swing arc="30" seconds="0.9"/>
    <parry>25</parry>
  </melee>
  <price currency="silver">50</price>
</weapon>
