<?xml version="1.0" encoding="UTF-8"?>
<weapon id="miners-pick" tier="4">
  <name>Miners Pick</name>
  <category>melee</category>
  <stats>
    <damage min="7" max="12"/>
    <weight>1.4</weight>
    <durability>60</durability>
  </stats>
  <melee>
    <reach>1.1</reach>
    <swing arc="60" seconds="0.7"/>
    <parry>30</parry>
  </melee>
  <price currency="silver">160</price>
</weapon>
