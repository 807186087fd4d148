<?xml version="1.0" encoding="UTF-8"?>
<weapon id="oak-maul" tier="4">
  <name>Oak Maul</name>
  <category>melee</category>
  <stats>
    <damage min="2" max="6"/>
    <weight>2.1</weight>
    <durability>130</durability>
  </stats>
  <melee>
    <reach>0.6</reach>
    <swing arc="60" seconds="1.0"/>
    <parry>25</parry>
  </melee>
  <price currency="silver">250</price>
</weapon>
