<?xml version="1.0" encoding="UTF-8"?>
<weapon id="sickle" tier="4">
  <name>Sickle</name>
  <category>melee</category>
  <stats>
    <damage min="5" max="9"/>
    <weight>1.2</weight>
    <durability>140</durability>
  </stats>
  <melee>
    <reach>0.7</reach>
    <swing arc="30" seconds="0.4"/>
    <parry>25</parry>
  </melee>
  <price currency="silver">110</price>
</weapon>
