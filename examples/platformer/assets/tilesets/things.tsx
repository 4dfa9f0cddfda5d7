<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="32" tileheight="32" tilecount="152" columns="8" objectalignment="bottom">
 <image source="../art/sprites.png" width="256" height="608"/>
 <tile id="0" type="fox"/>
 <tile id="16" type="beetle"/>
 <tile id="24" type="frog"/>
 <tile id="32" type="bat"/>
 <tile id="40" type="tortoise"/>
 <tile id="48" type="spikes"/>
 <tile id="56" type="burr"/>
 <tile id="64" type="lift"/>
 <tile id="72" type="crate"/>
 <tile id="80" type="mushroom"/>
 <tile id="88" type="sign"/>
 <tile id="96" type="checkpoint"/>
 <tile id="104" type="lever"/>
 <tile id="112" type="gate"/>
 <tile id="120" type="flame"/>
 <tile id="128" type="lantern"/>
 <tile id="136" type="beacon"/>
 <tile id="144" type="door"/>
</tileset>
