<?xml version="1.0" encoding="UTF-8"?>
<weapon id="bronze-dagger" tier="3">
  <name>Bronze Dagger</name>
  <category>melee</category>
  <stats>
    <damage min="5" max="8"/>
    <weight>4.0</weight>
    <durability>60</durability>
  </stats>
  <melee>
    <reach>2.4</reach>
    <swing arc="30" seconds="1.3"/>
    <parry>10</parry>
  </melee>
  <price currency="silver">330</price>
</weapon>
