<?xml version="1.0" encoding="UTF-8"?>
<weapon id="trident" tier="1">
  <name>Trident</name>
  <category>melee</category>
  <stats>
    <damage min="10" max="17"/>
    <weight>4.4</weight>
    <durability>40</durability>
  </stats>
  <melee>
    <reach>0.8</reach>
    <swing arc="60" seconds="1.3"/>
    <parry>20</parry>
  </melee>
  <price currency="silver">110</price>
</weapon>
