<?xml version="1.0" encoding="UTF-8"?>
<weapon id="rapier" tier="4">
  <name>Rapier</name>
  <catagory>melee</catagory>
  <stats>
    <damage min="8" max="16"/>
    <weight>3.0</weight>
    <durability>70</durability>
  </stats>
  <melee>
    <reach>2.1</reach>
    <swing arc="120" seconds="0.4"/>
    <parry>10</parry>
  </melee>
  <price currency="silver">55</price>
</weapon>
