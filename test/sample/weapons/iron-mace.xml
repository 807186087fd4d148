<?xml version="1.0" encoding="UTF-8"?>
<weapon id="iron-mace" tier="3">
  <name>Iron Mace</name>
  <category>melee</category>
  <stats>
    <damage min="12" max="14"/>
    <weight>3.4</weight>
    <durability>150</durability>
  </stats>
  <melee>
    <reach>1.1</reach>
    <swing arc="30" seconds="1.1"/>
    <parry>5</parry>
  </melee>
  <price currency="silver">150</price>
</weapon>
