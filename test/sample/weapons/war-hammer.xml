<?xml version="1.0" encoding="UTF-8"?>
<weapon id="war-hammer" tier="3">
  <name>War Hammer</name>
  <category>melee</category>
  <stats>
    <damage min="12" max="19"/>
    <weight>4.3</weight>
    <durability>150</durability>
  </stats>
  <melee>
    <reach>2.1</reach>
    <swing arc="30" seconds="0.5"/>
    <parry>20</parry>
  </melee>
  <price currency="silver">310</price>
</weapon>
