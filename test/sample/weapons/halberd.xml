<?xml version="1.0" encoding="UTF-8"?>
<weapon id="halberd" tier="1">
  <name>Halberd</name>
  <category>melee</category>
  <stats>
    <damage min="9" max="11"/>
    <weight>5.1</weight>
  </stats>
  <melee>
    <reach>1.5</reach>
    <swing arc="120" seconds="0.8"/>
    <parry>30</parry>
  </melee>
  <price currency="silver">260</price>
</weapon>
